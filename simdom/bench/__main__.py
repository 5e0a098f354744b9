from simdom.bench.command import main

main()
