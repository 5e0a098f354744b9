"""Made-up data that several recipes share."""

from itertools import product

USER, PASSWORD = "admin", "plum-Harbor-71"
TITLES = [
    f"The {first} {second}"
    for first, second in product(
        ("Golden", "Paper", "Silent", "Winter", "Broken", "Distant"),
        ("Orchard", "Lantern", "River", "Garden", "Harbour", "Meadow", "Tower"),
    )
]
AUTHORS = [
    *(("Ada Brennan", "Ireland"), ("Kofi Mensah", "Ghana"), ("Yuki Tanabe", "Japan")),
    *(("Lars Eklund", "Sweden"), ("Priya Raman", "India"), ("Mei Lin", "Singapore")),
    *(("Nora Quill", "Ireland"), ("Omar Haddad", "Jordan")),
]
FAULTS = [
    f"{part} {fault}"
    for fault in ("is slow to load", "loses unsaved changes", "shows the wrong total")
    for part in ("Calendar", "Invoice", "Dashboard", "Exporter", "Scheduler", "Mailbox", "Gallery")
]
ANIMALS = "adder badger beaver curlew hare heron kestrel lynx marten newt otter puffin".split()
HABITATS = ("wetland", "woodland", "moorland", "estuary", "grassland")
ARTICLES = {
    name: f"The {name} lives in {HABITATS[n % 5]}.\n\nWe counted {n * 17 + 5} last year."
    for n, name in enumerate(ANIMALS)
}
