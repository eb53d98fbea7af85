"""`python -m tarot_sim`."""

from tarot_sim.cli import main

main()
