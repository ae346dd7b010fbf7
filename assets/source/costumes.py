"""The four people on the platform. Aigul and the keeper wear the heads of their portraits."""

import portraits
from palette import AMBER, BLUE, BRASS, CORAL, CREAM, ICE, INK, NIGHT, RED, ROSE, TEAL, WINE, mix
from portraits import HAIR, WHITE
from props import ram_horns
from puppet import Costume, Mood, Pose
from svg import Paint, circle, ellipse, glow, linear, path, place, rect, stroke, turn

GUARD_SKIN = ("#f0b48c", "#cf8872")
MUSICIAN_SKIN = ("#efb98e", "#cf9070")
UNIFORM = mix(BLUE, "#6f9be8", 0.5)
GREEN = "#5c9c6c"
FUR = "#8a5240"


def _lit(colour: str, width: float = 30) -> Paint:
    """Cloth with the sunset on its right."""
    return linear(
        (-width, 0),
        (width, 0),
        (0, mix(colour, NIGHT, 0.35)),
        (0.6, colour),
        (1, mix(colour, CREAM, 0.15)),
    )


def _aigul_body(pose: Pose) -> str:
    dress = linear((-36, 0), (36, 0), (0, "#d9b0b4"), (0.5, "#fbe6d2"), (1, WHITE))
    swing = pose.sway * 4
    braids = [place(x, -152, 0.3, portraits.braid(0, 0, 0, 9)) for x in (-10, 17)]
    return "".join(
        [
            path(f"M-14-100Q-28-66 {swing - 37}-33q37 13 74 0Q28-66 15-100z", dress),
            stroke(f"M{swing - 33}-39q33 12 66 0", RED, 3),
            stroke(f"M{swing - 29}-48q29 10 58 0", AMBER, 1.6),
            path("M-16-134Q2-144 18-134L15-96H-14z", WHITE),
            path(
                "M-7-139L-19-134Q-18-112-14-102L-23-74Q2-66 24-74L16-102Q22-116 19-134L11-139 4-112z",
                _lit(RED, 24),
            ),
            stroke("M-7-138L4-112 11-138M4-112V-71M-22-75Q2-67 23-75", AMBER, 1.7),
            *(place(x, -82, 0.36, ram_horns(AMBER, 3.6)) for x in (-8, 13)),
            *(circle(4, y, 2.6, AMBER) + circle(4, y, 1.2, TEAL) for y in (-107, -99)),
            path("M3-133l3 4-3 5-3-5z", TEAL),
            *(turn(pose.sway * 6 - pose.lean / 2, 2, -152, braid) for braid in braids),
        ]
    )


def _chapan(pose: Pose, colour: str, hem: float, sash: str) -> str:
    """The long quilted coat, tied at the waist."""
    swing = pose.sway * 3
    edge = f"M-7-139Q-2-112 6-96L{7 + swing} {hem + 2}M12-139Q12-114 6-96"
    return "".join(
        [
            path(
                f"M-21-134Q2-146 23-134Q27-110 24-90L{31 + swing} {hem}q-31 10-62 0L-22-90Q-26-110-21-134",
                _lit(colour),
            ),
            path("M-7-140H12L6-98z", sash),
            stroke(edge, AMBER, 7.5),
            stroke(edge, NIGHT, 5),
            stroke(f"M{swing - 30} {hem}q30 10 60 0", AMBER, 3),
            *(place(x + swing, hem - 9, 0.45, ram_horns(AMBER, 3.4)) for x in (-12, 20)),
            stroke("M-20-90Q2-84 22-90", sash, 7),
            rect(2, -91, 9, 8, AMBER, radius=2),
        ]
    )


def _face(skin: str, shade: str, mood: Mood, jowl: float) -> str:
    outline = f"M136 130H282Q{290 + jowl} 220 {270 + jowl} 254Q250 290 212 290Q{160 - jowl} 286 {142 - jowl} 240Q132 200 136 130"
    brows = {
        "calm": "M166 168Q184 158 203 166M238 166Q254 158 269 167",
        "happy": "M166 166Q184 153 203 162M238 162Q254 153 269 164",
        "upset": "M166 164L204 177M238 177L270 164",
    }
    return "".join(
        [
            path("M128 130Q116 190 140 226L164 140z", HAIR),
            path(outline, linear((136, 0), (230, 0), (0, shade), (0.5, skin), (1, skin))),
            path("M134 130H164L148 200H134z", HAIR),
            ellipse(133, 206, 14, 20, mix(skin, shade, 0.6)),
            glow(174, 228, 38, 28, ROSE, 0.65),
            glow(264, 226, 22, 22, ROSE, 0.65),
            portraits.eyes(196, smiling=mood == "happy", scale=0.92),
            stroke(brows[mood], HAIR, 8),
        ]
    )


def _mouth(y: float, mood: Mood) -> str:
    mouths = {
        "calm": stroke("M-18 0Q2 14 20-2", WINE, 5),
        "happy": path("M-24-4H24C20 32-18 34-24-4", WINE) + ellipse(0, 16, 11, 5, ROSE),
        "upset": stroke("M-14 10Q0 0 14 9", WINE, 5),
    }
    return place(222, y, 1, mouths[mood])


def _guard_head(mood: Mood) -> str:
    whisker = path("M0-8C-24-20-40 6-66-14C-66 22-22 28 0 10z", HAIR)
    return "".join(
        [
            _face(*GUARD_SKIN, mood, 10),
            _mouth(259, mood),
            place(226, 243, 1, whisker),
            place(226, 243, 0.9, whisker, mirror=True),
            ellipse(227, 223, 19, 15, mix(GUARD_SKIN[1], CORAL, 0.5)),
            path(
                "M130 124L104 84Q190 30 290 48Q314 58 304 76L284 120z",
                linear((104, 0), (300, 0), (0, WINE), (0.7, RED)),
            ),
            path("M128 114Q208 94 286 108V138Q208 126 130 146z", NIGHT),
            path("M176 134Q250 116 288 130L320 152Q250 158 176 134", INK),
            stroke("M134 138Q208 118 284 128", AMBER, 5),
            circle(238, 82, 16, AMBER) + circle(238, 82, 7, RED),
        ]
    )


def _guard_body(_pose: Pose) -> str:
    return "".join(
        [
            path(
                "M-23-134Q2-147 24-134Q42-98 32-72L32-55Q2-47-28-55Q-34-100-23-134",
                _lit(UNIFORM, 34),
            ),
            path("M-10-140L4-128 16-140z", WHITE),
            stroke("M-29-78Q4-68 32-78", NIGHT, 7),
            rect(7, -79, 12, 10, AMBER, radius=2),
            *(circle(x, y, 2.4, AMBER) for x, y in ((9, -118), (12, -104), (13, -90))),
            stroke("M17-132Q20-120 25-116", ICE, 1.2),
            circle(25, -113, 3.4, WHITE) + stroke("M25-115h5", WHITE, 2.6),
        ]
    )


def _musician_head(mood: Mood) -> str:
    """A young man in a tebetei, the fur-trimmed hat."""
    fur = linear((116, 0), (300, 0), (0, mix(FUR, NIGHT, 0.3)), (1, BRASS))
    tufts = [(128 + i * 18, 116 + (i - 4.8) ** 2 * 0.7) for i in range(10)]
    return "".join(
        [
            _face(*MUSICIAN_SKIN, mood, -4),
            stroke("M227 208Q237 223 230 227Q225 230 218 227", MUSICIAN_SKIN[1], 4),
            _mouth(248, mood),
            path("M140 110Q150 40 210 36Q270 40 282 110z", RED),
            place(216, 72, 1, ram_horns(AMBER, 4)),
            circle(210, 32, 9, AMBER),
            *(ellipse(x, y, 19, 27, fur) for x, y in tufts),
            *(stroke(f"M{x} {y - 8}q5 8 1 16", AMBER, 3, 0.4) for x, y in tufts),
        ]
    )


def _komuz() -> str:
    """The three-stringed lute, held across the chest."""
    parts = [
        path("M-24 0C-24-17-2-15 20-3.5H62L72-5V5L62 3.5H20C-2 15-24 17-24 0", FUR),
        path("M-22 0C-22-14-2-12 20-2H62V2H20C-2 12-22 14-22 0", AMBER),
        stroke("M62 4v5M66 4v5M70 4v5", CREAM, 2),
        stroke("M-13-5V5", WINE, 2.4),
        circle(0, 0, 2.4, WINE),
        stroke("M-20-2L64-1M-20 0H64M-20 2L64 1", FUR, 0.5),
    ]
    return place(0, -94, 1, turn(-24, 0, 0, *parts))


AIGUL = Costume(
    head=lambda mood: portraits.aigul_head("sad" if mood == "upset" else mood),
    body=_aigul_body,
    skin=portraits.AIGUL_SKIN[0],
    sleeve="#fbe6d2",
    cuff=RED,
    trousers=portraits.AIGUL_SKIN[1],
    boots=RED,
    limb=10.5,
    hair=portraits.aigul_back_hair(),
)
KEEPER = Costume(
    head=lambda mood: portraits.keeper_head("stern" if mood == "upset" else mood),
    body=lambda pose: _chapan(pose, mix(TEAL, "#3c93a0", 0.6), -40, WINE),
    skin=portraits.KEEPER_SKIN[0],
    sleeve=TEAL,
    cuff=AMBER,
    trousers=NIGHT,
    boots=FUR,
    shoulders=19,
)
GUARD = Costume(
    head=_guard_head,
    body=_guard_body,
    skin=WHITE,
    sleeve=mix(UNIFORM, BLUE, 0.4),
    cuff=RED,
    trousers=BLUE,
    boots=INK,
    shoulders=21,
    limb=15,
)
MUSICIAN = Costume(
    head=_musician_head,
    body=lambda pose: _chapan(pose, GREEN, -54, RED),
    skin=MUSICIAN_SKIN[0],
    sleeve=GREEN,
    cuff=CREAM,
    trousers=WINE,
    boots=BRASS,
    shoulders=19,
    limb=12,
    instrument=_komuz(),
)
