from tarot_sim.cli import main

main()
