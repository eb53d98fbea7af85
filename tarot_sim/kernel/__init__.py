"""The rules of the game, compiled: each is written here and nowhere else."""
