//! Tables, arrays, images and model files for the hotelling program.
