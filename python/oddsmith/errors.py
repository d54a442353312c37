"""What the package raises, and warns with."""


class InputError(ValueError):
    """Input that is refused. Its message is the one that the command would print."""


class AgentError(InputError):
    """An agent raised an exception, which is this one's cause, or made an illegal choice."""


class ResultWarning(UserWarning):
    """Something that bears on a result, such as games that were cut off."""
