//! Tests that run the real executable. They are one binary, since each further one would be linked apart.

mod support;
mod timeline;
mod window;
