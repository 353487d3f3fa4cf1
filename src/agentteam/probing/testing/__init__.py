"""Where the tests are, and which frameworks they are written for."""
