import os
from wsgiref.simple_server import make_server

from roundup.cgi.wsgi_handler import RequestDispatcher

make_server("127.0.0.1", int(os.environ["PORT"]), RequestDispatcher("tracker")).serve_forever()
