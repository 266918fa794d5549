"""Tables in and out."""

from zerohp.exchange.model import MAX_BYTES, Reading, Row, Table
from zerohp.exchange.reading import read_tables

__all__ = ["MAX_BYTES", "Reading", "Row", "Table", "read_tables"]
