"""One module a file format. Readers give, and writers take, a `Document`; `files` picks them."""
