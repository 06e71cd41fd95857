//! The WebAssembly module of the chapters.

#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

fn told<T>(result: hotelling_web::Result<T>) -> Result<T, JsError> {
    result.map_err(|error| JsError::new(&error.to_string()))
}

/// See [`hotelling_web::Live`].
#[wasm_bindgen]
struct Live(hotelling_web::Live);

#[wasm_bindgen]
impl Live {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Result<Self, JsError> {
        told(hotelling_web::Live::new(name)).map(Self)
    }

    pub fn set(&mut self, index: usize, value: f64) -> Result<(), JsError> {
        told(self.0.set(index, value))
    }

    pub fn enter(&mut self, index: usize, text: &str) -> Result<(), JsError> {
        told(self.0.enter(index, text))
    }

    pub fn pick(&mut self, control: usize, option: usize) -> Result<(), JsError> {
        told(self.0.pick(control, option))
    }

    pub fn drag(&mut self, point: usize, across: f64, down: f64) -> Result<(), JsError> {
        told(self.0.drag(point, (across, down)))
    }

    /// As JSON.
    pub fn view(&self) -> String {
        self.0.view().to_string()
    }
}

/// See [`hotelling_web::Photograph`].
#[wasm_bindgen]
struct Photograph(hotelling_web::Photograph);

#[wasm_bindgen]
impl Photograph {
    #[wasm_bindgen(constructor)]
    pub fn new(rgba: &[u8], width: usize, height: usize) -> Result<Self, JsError> {
        told(hotelling_web::Photograph::new(rgba, width, height)).map(Self)
    }

    pub fn largest() -> usize {
        hotelling_web::Photograph::LARGEST
    }

    #[wasm_bindgen(js_name = longestCode)]
    pub fn longest_code(&self) -> usize {
        self.0.longest_code()
    }

    /// Overwrites `rgba`, which has the photograph's size, and returns the caption.
    pub fn rebuild(&self, length: usize, rgba: &mut [u8]) -> String {
        let (pixels, caption) = self.0.rebuild(length);
        rgba.copy_from_slice(&pixels);
        caption
    }
}
