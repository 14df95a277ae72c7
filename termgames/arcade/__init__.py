"""A shared arcade, as the forced command of a stock OpenSSH server."""
