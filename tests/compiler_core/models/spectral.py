"""Models with complex numbers and Fourier transforms."""

import torch
from cases import Function, case
from torch import fft

ROWS = (3, 4, 6)
parts = torch.view_as_real


def rotate(m, x):
    """Rotary position embedding, as Llama writes it."""
    return parts(torch.view_as_complex(x.reshape(3, 4, 3, 2)) * m.turns[1:5]).flatten(2)


def arithmetic(x, y):
    z = torch.complex(x, y)
    w = torch.polar(y.abs() + 1, x)
    mixed = torch.cat([z.conj() * w - 2, x + z / w, (z * 0.5j).exp(), -z.sum(0, keepdim=True)])
    return parts(mixed), (z @ w.transpose(1, 2)).imag


def transforms(x):
    spectra = (
        fft.rfft(x),
        fft.rfft(x, n=9, dim=1, norm="ortho"),
        fft.fft(x, n=5, norm="forward"),
        fft.ifft(fft.fft2(x) * x, dim=0),
        fft.rfftn(x),
        fft.fftshift(fft.ifftn(x, s=(3, 7))),
    )
    return [parts(each) for each in spectra]


def filtered(m, x):
    """The mixing layer of a Fourier neural operator."""
    return fft.irfft2(fft.rfft2(x) * m.response), fft.irfft(fft.rfft(x), n=7), fft.irfft(x)


def stale(x):
    z = fft.fft(x)
    z.real.zero_()
    return z.abs()


turns = torch.polar(torch.ones(8, 3), torch.randn(8, 3))
response = torch.randn(4, 4, dtype=torch.complex64).t()
case("complex_rotation", Function(rotate, turns=turns), ROWS, decomposed=True)
case("complex_arithmetic", arithmetic, ROWS, ROWS, on_cpu="*", int8_error=None)
case("fourier", transforms, ROWS, decomposed=True)
case("fourier_filter", Function(filtered, response=response), ROWS)
case("complex_changed_in_place", stale, ROWS, refused="changed in place")
case("complex_result", fft.fft, ROWS, refused="returns complex numbers")
