//! Tests that need code. `SketcherSteps.sh` runs them.

use std::path::PathBuf;
use std::{fs, io};

use dacapo::Point;
use dacapo::steps::{self, Stage};
use dacapo::widgets::Answer;
use tempfile::TempDir;

use crate::app::Sketcher;
use crate::geometry::Geometry;

const VIEWER: &str = "Sketcher/Viewer";

fn shapes(stage: &Stage) -> Vec<Geometry> {
    let document = &stage.state::<Sketcher>().document;
    document.shapes().map(|shape| shape.geometry).collect()
}

/// Its tests share one line, 50 long.
#[derive(Default)]
struct WithALine;

#[steps::suite]
impl WithALine {
    #[setup]
    fn draw(stage: &mut Stage) {
        stage.push("Sketcher/DrawBar/Line");
        stage.click(VIEWER, Point::new(10.0, 10.0));
        stage.click(VIEWER, Point::new(40.0, 50.0));
    }

    #[teardown]
    fn discard(stage: &mut Stage) {
        stage.push("Sketcher/MenuBar/File/New");
        stage.answer("Sketcher/SaveChanges", Answer::No);
        assert_eq!(shapes(stage), []);
    }
}

#[steps::test(suite = WithALine)]
fn undo_and_redo_give_the_line_back(stage: &mut Stage) {
    stage.push("Sketcher/MenuBar/Edit/Undo");
    assert_eq!(shapes(stage), []);
    stage.push("Sketcher/MenuBar/Edit/Redo");
    assert_eq!(shapes(stage), [Geometry::Line([10.0, 10.0, 40.0, 50.0])]);
}

#[derive(Default)]
struct Export {
    folder: Option<TempDir>,
}

#[steps::test(suite = WithALine, timeout_s = 30)]
impl Export {
    #[setup]
    fn make_a_folder(&mut self) -> io::Result<()> {
        self.folder = Some(tempfile::tempdir()?);
        Ok(())
    }

    #[main]
    fn start(&self, stage: &mut Stage) {
        stage.push("Sketcher/MenuBar/File/Export");
        stage.choose_file("Sketcher/ExportAs", self.file());
    }

    #[main]
    fn wait_for_the_job(stage: &mut Stage) -> bool {
        !stage.exists("Sketcher/Export")
    }

    #[main]
    fn read_the_file(&self) -> io::Result<()> {
        let svg = fs::read_to_string(self.file())?;
        assert_eq!(svg.matches(r#"d="M10 10 L40 50""#).count(), 1, "{svg}");
        Ok(())
    }

    #[teardown]
    fn remove_the_folder(&mut self) -> io::Result<()> {
        // A teardown runs even if the setup has failed.
        match self.folder.take() {
            Some(folder) => folder.close(),
            None => Ok(()),
        }
    }

    fn file(&self) -> PathBuf {
        let folder = self.folder.as_ref().expect("the setup has made it");
        folder.path().join("line.svg")
    }
}

#[steps::test]
fn the_recorded_circle_is_centred_in_the_rectangle(stage: &mut Stage) {
    stage.play("DrawShapes");
    let shapes = shapes(stage);
    let bounds = |kind| {
        let shape = shapes.iter().find(|shape| shape.kind() == kind);
        shape.expect(kind).bounds()
    };
    let circle = bounds("Circle");
    let rectangle = bounds("Rectangle");
    assert!(
        circle.centre().distance(rectangle.centre()) < 1e-9,
        "{circle:?} in {rectangle:?}"
    );
    assert_eq!(circle.union(rectangle), rectangle);
}
