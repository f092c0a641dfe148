"""A campaign through its server. A call names a listed function, and that function's signature says how its
arguments and its result travel."""
