"""The web server and the command line: everything that carries ink to `algorithms`."""
