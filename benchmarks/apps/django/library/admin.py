from django.contrib import admin

from library.models import Author, Book

admin.site.register(
    Author, list_display=["name", "country"], search_fields=["name", "country"], ordering=["name"]
)
admin.site.register(
    Book,
    list_display=["title", "author", "published", "price", "in_print"],
    search_fields=["title"],
    list_filter=["in_print"],
)
