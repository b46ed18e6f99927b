"""Each stored format, with its keys written out. Renaming a field in Python changes no stored byte."""
