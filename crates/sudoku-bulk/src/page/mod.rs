//! Reports for people: sections of checks and charts, as text or as a web page.

mod content;
mod html;
mod text;

pub(crate) use content::{Chart, Check, Page, Section};
pub(crate) use html::html;
pub(crate) use text::text;
