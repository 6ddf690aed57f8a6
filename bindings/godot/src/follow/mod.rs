//! `ArcwayFollow3D` and `ArcwayFollow2D`.

#[macro_use]
mod routes;
#[macro_use]
mod shared;

mod plane;
mod space;
