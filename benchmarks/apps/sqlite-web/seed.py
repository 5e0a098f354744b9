import sqlite3

from invented import ANIMALS, AUTHORS

with sqlite3.connect("survey.db") as db:
    db.execute("create table author (id integer primary key, name text, country text)")
    db.executemany("insert into author (name, country) values (?, ?)", AUTHORS)
    db.execute("create table sighting (id integer primary key, species text, count integer)")
    db.executemany(
        "insert into sighting (species, count) values (?, ?)",
        [(name, n * 17 + 5) for n, name in enumerate(ANIMALS)],
    )
