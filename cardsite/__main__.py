from cardsite.cli import main

main()
