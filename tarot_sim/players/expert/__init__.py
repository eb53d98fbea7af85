"""Players that score named facts with weights tuned by self-play."""
