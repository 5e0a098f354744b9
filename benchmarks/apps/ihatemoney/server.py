"""I Hate Money on a SQLite file in the working folder, with no mail and no network."""

import os

from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app


class Settings:
    SQLALCHEMY_DATABASE_URI = "sqlite:///" + os.path.abspath("budget.db")
    SECRET_KEY = "invented-key-for-invented-data"
    SESSION_COOKIE_SECURE = False
    MAIL_SUPPRESS_SEND = True
    ACTIVATE_DEMO_PROJECT = False
    RATELIMIT_ENABLED = False  # every scenario signs in afresh


# Exchange rates would otherwise come from a public service.
CurrencyConverter.get_rates = lambda self: {"XXX": 1.0, "USD": 1.0, "EUR": 0.8}
app = create_app(Settings)

if __name__ == "__main__":
    app.run("127.0.0.1", int(os.environ["PORT"]))
