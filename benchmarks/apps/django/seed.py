from django.contrib.auth.models import User
from invented import AUTHORS, PASSWORD, TITLES, USER
from library.models import Author, Book

User.objects.create_superuser(USER, password=PASSWORD)
for name, country in AUTHORS:
    Author.objects.create(name=name, country=country)
for n, title in enumerate(TITLES):
    Book.objects.create(
        title=title,
        author_id=n * 5 % 8 + 1,
        price=8 + n * 7 % 23 + n % 4 / 4,
        published=f"{1980 + n}-{n % 12 + 1}-{n % 27 + 1}",
        in_print=n % 3 > 0,
        summary=f"Number {n + 1} in the series.",
    )
