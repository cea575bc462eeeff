"""The exceptions that this package raises. Each message names the cause."""


class MuchMoreError(Exception):
    """The base of all the others."""


class InputError(MuchMoreError, ValueError):
    """An argument or a terminology file cannot be used."""


class HomeError(MuchMoreError):
    """The home is missing, closed or damaged, or a server that it needs does not answer."""


class ShadowedPackageError(MuchMoreError, ImportError):
    """A module of the calling program has the name of one of MuchMore's packages."""
