//! A user's own rows, with our columns added.

#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod plan;
mod value;

pub(crate) use plan::Annotation;
