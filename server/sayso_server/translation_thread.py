"""The one thread that translates. Nothing else may use the knowledge of names, which is not safe to share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "translation")


def on_translation_thread(work: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> asyncio.Future[T]:
    """Work is done in the order of the calls, whether or not its result is awaited."""
    return asyncio.wrap_future(_thread.submit(work, *arguments, **keywords))
