from simdom.cli import main

main()
