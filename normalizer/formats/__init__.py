"""One module a file format. Readers give, and writers take, a `Document`."""
