"""The audit trail: a hash chain of what was called, by whom, and how it ended."""

from .record import Record
from .trail import AuditInDoubt, AuditUnavailable, Trail, Transaction

__all__ = ["AuditInDoubt", "AuditUnavailable", "Record", "Trail", "Transaction"]
