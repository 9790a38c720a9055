"""Charts whose Chinese labels render on any machine. Draw them inside `offload.in_process`."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED, PURPLE, GREY = "#2b6cb0", "#dd6b20", "#2f855a", "#c53030", "#6b46c1", "#718096"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, GREY)


@cache
def _set_style() -> None:
    import matplotlib
    from matplotlib import font_manager, rcsetup

    # Noto Sans SC, under the SIL Open Font License: a server seldom has a Chinese font of its own.
    font = files("pylopdf_fonts_zh_cn") / "NotoSansSC-Regular.otf"
    font_manager.fontManager.addfont(str(font))
    matplotlib.rcParams.update(
        {
            "font.family": ["Noto Sans SC", "DejaVu Sans"],
            "font.size": 11,
            # Labels come from users and their files: `$x$` stays as it was typed.
            "text.parse_math": False,
            "text.usetex": False,
            "axes.formatter.use_mathtext": False,
            "axes.formatter.useoffset": False,
            "axes.formatter.limits": (-6, 13),
            "axes.prop_cycle": rcsetup.cycler(color=PALETTE),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": "#e2e8f0",
            "legend.frameon": False,
        }
    )


def new_figure(width: float = 8, height: float = 4.5) -> "Figure":
    """An empty figure, sized in inches, that pyplot's global state knows nothing of."""
    _set_style()
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), dpi=140, layout="constrained")


def to_png(figure: "Figure") -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format="png", metadata={"Software": None})
    return buffer.getvalue()
