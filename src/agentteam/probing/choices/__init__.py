"""What keeps a team steady: the choices that it was written from stay while they are true."""
