"""The dashboard.

In the server, `server` starts and stops everything, `routes` answers requests, `room` decides who
has a seat, `kernels` runs a kernel for each seat, and `gate` decides what a page may send to it.
In each kernel, `link` reads the page's URL, `visit` holds its games, and `widget` shows them.
"""
