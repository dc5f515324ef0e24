"""Array types that numba kernels can read. Nothing here knows about spelling."""
