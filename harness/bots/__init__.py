"""Short bots that play well. Each is a program, for an arena to run."""
