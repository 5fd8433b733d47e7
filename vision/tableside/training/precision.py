"""Faster arithmetic for training on a CPU."""

import torch


def fast_arithmetic() -> torch.autocast:
    """Compute in bfloat16 where the processor has it; elsewhere that would be far slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
