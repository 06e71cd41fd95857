//! The folder of `--plots`, which shows the pictures of one run only.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use hotelling_analysis::{Error, Findings, Result};
use hotelling_plot::Picture;
use hotelling_report::{Illustrated, Plot};

use crate::args::PlotFormat;
use crate::console;
use crate::outputs::Content;
use crate::run::Run;

/// Pixels each way for one of the SVG's, which is sharp on most screens.
const DENSITY: u8 = 2;

/// Writes the pictures, and has those removed that only an earlier run drew.
pub fn write(run: &mut Run, findings: &Findings, folder: &Path, format: PlotFormat) -> Result<()> {
    let paths = |name| ["svg", "png"].map(|ending| folder.join(name).with_extension(ending));
    let mut others = Vec::from_iter(Plot::NAMES.into_iter().flat_map(paths));
    for plot in findings.plots() {
        let [svg, png] = paths(plot.name);
        let (path, bytes) = match format {
            PlotFormat::Svg => (svg, Ok(plot.picture.to_svg().into_bytes())),
            PlotFormat::Png => (png, plot.picture.to_png(DENSITY)),
        };
        let bytes = bytes.map_err(|error| Error::Data(error.to_string().into()))?;
        run.create(&path, Content::Picture)?.finish_with(&bytes)?;
        others.retain(|other| *other != path);
    }
    for path in others.into_iter().filter(|path| path.is_file()) {
        let mut start = Vec::new();
        let read = File::open(&path).and_then(|file| file.take(512).read_to_end(&mut start));
        if read.is_ok() && Picture::is_start_of_file(&start) {
            run.remove(path);
        } else {
            let note = " is not of this run; it is kept, since another program may have made it";
            console::tell("note", &format!("{}{note}", path.display()).into());
        }
    }
    Ok(())
}
