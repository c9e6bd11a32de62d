//! An application of our toolkit, joined to the recorder and the engine.
