//! Tests that need code. `SketcherSteps.sh` runs them.

use dacapo::Point;
use dacapo::steps::{self, Stage};
use dacapo::widgets::Answer;

use crate::app::Sketcher;
use crate::geometry::Geometry;

const VIEWER: &str = "Sketcher/Viewer";

fn shapes(stage: &Stage) -> Vec<Geometry> {
    stage
        .state::<Sketcher>()
        .document
        .shapes()
        .map(|shape| shape.geometry)
        .collect()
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
struct Export(Option<tempfile::TempDir>);

#[steps::test(suite = WithALine, timeout_s = 30)]
impl Export {
    #[setup]
    fn make_a_folder(&mut self) -> std::io::Result<()> {
        tempfile::tempdir().map(|folder| self.0 = Some(folder))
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
    fn read_the_file(&self) -> std::io::Result<()> {
        std::fs::read_to_string(self.file())
            .map(|svg| assert_eq!(svg.matches(r#"d="M10 10 L40 50""#).count(), 1, "{svg}"))
    }

    #[teardown]
    fn remove_the_folder(&mut self) -> std::io::Result<()> {
        self.0.take().map_or(Ok(()), tempfile::TempDir::close)
    }

    fn file(&self) -> std::path::PathBuf {
        self.0
            .iter()
            .map(|folder| folder.path().join("line.svg"))
            .collect()
    }
}

#[steps::test]
fn the_recorded_circle_is_centred_in_the_rectangle(stage: &mut Stage) {
    stage.play("DrawShapes");
    let bounds = |kind| {
        shapes(stage)
            .into_iter()
            .find(|shape| shape.kind() == kind)
            .expect(kind)
            .bounds()
    };
    let (circle, rectangle) = (bounds("Circle"), bounds("Rectangle"));
    assert!(
        circle.centre().distance(rectangle.centre()) < 1e-9,
        "{circle:?} in {rectangle:?}"
    );
    assert_eq!(circle.union(rectangle), rectangle);
}
