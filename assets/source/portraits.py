"""Half-length portraits, turned slightly to the right."""

from typing import Literal

from palette import AMBER, CREAM, INDIGO, INK, NIGHT, RED, ROSE, TEAL, WINE, mix
from props import ram_horns
from svg import Picture, circle, clip, ellipse, glow, linear, path, place, stroke, turn

SIZE = (400, 560)
HAIR = "#211a3d"
LINE = "#3a1f38"
WHITE = "#fff8ec"
AIGUL_SKIN = ("#f6c39c", "#dc9880")
KEEPER_SKIN = ("#e8ad86", "#c07e6c")


def _eye(outward: int, *, smiling: bool) -> str:
    """An eye that looks right, with its outer corner to the left (-1) or the right (1)."""
    flip = outward > 0
    if smiling:
        return place(0, 0, 1, path("M-21 5C-10-15 9-15 18 5C8-5-9-5-21 5", HAIR), mirror=flip)
    outline = "M{0} 0C{1}-13 {2}-14 {3} 3C{2} 10 {1} 10 {0} 0"
    white = path(outline.format(*(x * outward for x in (18, 10, -10, -17))), WHITE)
    lashes = path("M-23-4L-18 2C-9-10 9-11 18 4C12-17-8-16-17-4z", HAIR)
    return "".join(
        [
            white,
            clip(white, circle(2, -1, 10.5, "#5c2f2c"), circle(2, -1, 6, INK)),
            place(0, 0, 1, lashes, mirror=flip),
            circle(6, -4, 2.7, WHITE),
        ]
    )


def eyes(y: float, *, smiling: bool, scale: float = 1) -> str:
    near = place(186, y, scale, _eye(-1, smiling=smiling))
    return near + place(252, y, scale * 0.88, _eye(1, smiling=smiling))


def braid(x: float, y: float, lean: float, links: int) -> str:
    parts = []
    for i in range(links):
        cx, cy, size = x + lean * i + (-1) ** i * 5, y + i * 15, 1 - i * 0.02
        link = ellipse(0, 0, 13, 19, HAIR) + stroke("M3-11Q8 0 3 10", INDIGO, 2.5)
        parts.append(place(cx, cy, size, turn(28, 0, 0, link), mirror=bool(i % 2)))
    tuft = path("M-7 0Q-18 26 2 52Q16 24 7 0z", HAIR) + stroke("M-7 2H7", AMBER, 7)
    return "".join(parts) + place(x + lean * links, y + links * 15 - 4, 1, tuft)


def aigul_body(skin: str, shade: str) -> str:
    blouse = linear((60, 0), (340, 0), (0, "#d9b0b4"), (0.45, "#fbe6d2"), (1, WHITE))
    vest = linear((100, 0), (310, 0), (0, WINE), (0.55, RED), (1, "#e2505a"))
    return "".join(
        [
            path(
                "M172 316C140 334 96 334 80 376C62 424 54 500 50 560H346C344 500 338 424 322 378C308 338 266 334 236 316z",
                blouse,
            ),
            path("M178 250V318Q206 352 232 318V250z", skin),
            path("M178 250V292Q204 314 232 304V250z", shade),
            path("M172 306Q206 332 237 306L241 326Q208 354 168 326z", WHITE),
            stroke("M171 322Q207 348 239 322", RED, 3),
            path(
                "M166 322L110 338C128 400 112 440 122 490L116 560H214L216 470C196 420 172 380 166 322",
                vest,
            ),
            path(
                "M242 322L293 338C284 390 306 430 292 490L298 560H214L216 470C238 420 244 380 242 322",
                vest,
            ),
            stroke(
                "M166 324C172 380 196 420 216 470C238 420 244 380 242 324M216 470V560", AMBER, 4.5
            ),
            stroke("M112 440Q114 500 106 560M303 450Q300 500 307 560", WINE, 3, 0.2),
            *(place(x, 524, 1.1, ram_horns(AMBER, 3)) for x in (178, 252)),
            *(circle(216, y, 8, AMBER) + circle(216, y, 4, TEAL) for y in (472, 500)),
            path("M210 362l10 14-10 16-10-16z", TEAL),
            stroke("M188 339L210 364 228 338", "#d9954a", 1.6),
        ]
    )


def aigul_head(mood: Literal["calm", "happy", "sad", "worried"]) -> str:
    (skin, shade), lip = AIGUL_SKIN, "#c9505e"
    face = "M136 165C136 105 175 88 212 88C255 88 281 120 280 172C282 204 277 228 263 249C251 267 233 281 217 281C195 281 160 264 146 235C138 215 136 190 136 165"
    brows = {
        "calm": "M166 164Q184 153 203 161M238 161Q254 153 269 162",
        "happy": "M166 161Q184 147 203 157M238 157Q254 147 269 159",
        "sad": "M166 169Q188 167 203 154M238 154Q250 166 269 168",
        "worried": "M166 166Q188 164 203 152M238 152Q250 163 269 165",
    }
    mouths = {
        "calm": path("M202 243Q214 241 221 243Q228 240 238 241Q222 262 202 243", lip)
        + stroke("M201 242Q220 252 239 240", WINE, 2),
        "happy": path("M198 238Q220 244 243 236C238 268 206 270 198 238", WINE)
        + path("M202 241Q220 246 240 239L237 247Q220 252 205 248z", WHITE)
        + ellipse(221, 257, 9, 4, ROSE),
        "sad": path("M206 251Q220 238 234 250Q220 257 206 251", lip)
        + stroke("M205 252Q220 244 235 251", WINE, 2)
        + path("M174 204Q165 220 174 222Q183 220 174 204", "#dff0ff"),
        "worried": path("M207 251Q212 240 221 242Q230 240 234 250Q221 262 207 251", lip)
        + path("M211 250Q221 243 231 249Q221 254 211 250", WINE),
    }
    head = [
        path(face, linear((136, 0), (230, 0), (0, mix(skin, shade, 0.6)), (0.5, skin), (1, skin))),
        glow(174, 222, 36, 26, ROSE, 0.6),
        glow(260, 219, 22, 22, ROSE, 0.6),
        eyes(190, smiling=mood == "happy"),
        stroke(brows[mood], HAIR, 3.6),
        stroke("M227 205Q236 220 229 224Q224 227 218 224", shade, 3),
        mouths[mood],
        path(
            "M228 108C210 144 168 138 146 196L126 200C112 120 160 76 220 80C270 80 296 130 282 190C274 150 246 142 228 108",
            HAIR,
        ),
        stroke("M208 114C190 130 160 132 144 160M248 114Q266 128 274 146", INDIGO, 3.5),
        ellipse(137, 203, 11, 16, mix(skin, shade, 0.5)),
        stroke("M137 216v12", AMBER, 2),
        path("M137 225l10 16-10 14-10-14z", AMBER),
        circle(137, 240, 4, TEAL),
        path(
            "M128 118L138 64Q202 30 268 60L283 110Q206 80 128 118",
            linear((128, 0), (283, 0), (0, WINE), (0.7, RED)),
        ),
        stroke("M130 115Q206 79 281 107", AMBER, 5),
        *(
            turn(tilt, x, y, place(x, y, 0.8, ram_horns(AMBER, 3.2)))
            for x, y, tilt in ((164, 82, -16), (208, 73, 0), (250, 79, 14))
        ),
    ]
    return "".join(head)


def aigul_back_hair() -> str:
    return path(
        "M120 190C104 110 150 66 208 66C270 66 300 116 290 180C288 226 282 280 262 320H154C132 280 124 224 120 190",
        HAIR,
    )


def aigul(mood: Literal["calm", "happy", "sad"]) -> Picture:
    tilt = {"calm": 0, "happy": -4, "sad": 4}[mood]
    return Picture(
        "".join(
            [
                place(0, 10, 1, turn(tilt, 206, 280, aigul_back_hair())),
                aigul_body(*AIGUL_SKIN),
                braid(268, 272, 0.7, 11),
                braid(146, 258, -0.2, 13),
                place(0, 10, 1, turn(tilt, 206, 280, aigul_head(mood))),
            ]
        ),
        *SIZE,
    )


def keeper_body() -> str:
    coat = linear((30, 0), (370, 0), (0, mix(TEAL, NIGHT, 0.65)), (0.6, TEAL), (1, "#3c93a0"))
    return "".join(
        [
            path(
                "M160 300C120 324 68 326 50 378C34 426 28 500 24 560H378C374 500 368 426 352 380C336 332 286 324 250 300z",
                coat,
            ),
            path("M160 300H254L262 380 220 500 160 380z", WINE),
            path(
                "M160 294L132 316C146 400 180 460 206 500V560H240V496C208 450 170 380 160 294",
                NIGHT,
            ),
            path("M254 296L280 316C280 390 262 450 240 500L220 470C244 420 256 370 254 296", NIGHT),
            stroke(
                "M132 318C146 400 180 460 206 500V560M280 318C280 390 262 450 240 500V560", AMBER, 3
            ),
            stroke("M98 430Q102 500 96 560M316 434Q312 500 318 560", NIGHT, 4, 0.45),
            *(place(x, 500, 1.1, ram_horns(AMBER, 2.8)) for x in (146, 282)),
            *(circle(223, y, 6, AMBER) for y in (508, 540)),
        ]
    )


def _kalpak() -> str:
    """The white felt hat, with its upturned black brim."""
    felt = linear((130, 0), (280, 0), (0, "#cdb6c4"), (0.55, WHITE), (1, CREAM))
    return "".join(
        [
            path("M130 140C142 80 166 26 200 16C238 22 270 80 284 136z", felt),
            stroke("M200 17Q222 60 228 116M200 16Q176 6 164 30", NIGHT, 2.2),
            path("M165 26l-12 22 14 2z", NIGHT),
            place(188, 84, 1, ram_horns(NIGHT, 2.8)),
            place(247, 84, 0.62, ram_horns(NIGHT, 4)),
            path(
                "M126 166L108 124Q164 100 222 108L229 128 236 108Q274 108 302 122L286 160Q214 132 126 166",
                NIGHT,
            ),
            stroke("M110 124Q164 100 222 108L229 128 236 108Q274 108 300 122", AMBER, 2.5),
        ]
    )


def keeper_head(mood: Literal["calm", "happy", "stern"]) -> str:
    skin, shade = KEEPER_SKIN
    beard = linear((140, 0), (270, 0), (0, "#bfb0cc"), (0.6, "#f2e9e6"), (1, WHITE))
    brow = path("M20 2C10-12-14-12-26 8C-10 2 6 6 20 2", WHITE)
    brow_y, brow_tilt = {"calm": (175, -3), "happy": (171, -8), "stern": (183, 20)}[mood]
    brow = turn(brow_tilt, 0, 0, brow)
    mouths = {
        "calm": stroke("M210 272Q224 279 238 271", WINE, 4),
        "happy": path("M202 262H246C242 294 208 296 202 262", WINE)
        + ellipse(224, 281, 10, 4, ROSE),
        "stern": stroke("M210 277Q224 269 238 276", WINE, 4),
    }
    head = [
        path("M126 156Q116 196 136 232L160 160z", "#cdc0d4"),
        path(
            "M136 150Q210 118 281 150C288 200 286 250 260 282H160C138 250 134 200 136 150",
            linear((136, 0), (230, 0), (0, shade), (0.5, skin), (1, skin)),
        ),
        ellipse(133, 206, 13, 21, mix(skin, shade, 0.6)),
        stroke("M135 196Q127 202 135 215", shade, 3),
        glow(178, 226, 34, 24, RED, 0.35),
        glow(264, 224, 20, 20, RED, 0.35),
        eyes(196, smiling=mood == "happy", scale=0.8),
        stroke(
            "M165 199l-9 2M167 205l-8 6M175 210Q186 215 198 210M244 210Q253 214 262 209M271 199l6 2",
            shade,
            2,
        ),
        place(186, brow_y, 1, brow),
        place(254, brow_y, 0.88, brow, mirror=True),
        path(
            "M142 214C150 240 166 252 190 250H254C272 246 280 234 284 216C292 290 262 350 226 392C176 356 136 300 142 214",
            beard,
        ),
        stroke(
            "M176 290Q186 326 206 350M222 308Q222 340 226 364M258 290Q254 320 244 340",
            "#bfb0cc",
            2.5,
            0.8,
        ),
        ellipse(224, 272, 23, 14, skin),
        mouths[mood],
        *(
            place(
                225,
                244,
                size,
                path("M0-4C-22-12-44 6-54 32C-30 32-8 22 0 12z", WHITE),
                stroke("M-54 32C-30 32-8 22 0 12", "#bfb0cc", 2),
                mirror=flip,
            )
            for size, flip in ((1, False), (0.88, True))
        ),
        path(
            "M222 196C226 214 244 224 241 236C238 246 214 247 208 237C205 228 218 222 222 196",
            mix(skin, shade, 0.35),
        ),
        stroke("M209 238C216 246 238 245 241 235", shade, 2.5),
        _kalpak(),
    ]
    return "".join(head)


def keeper(mood: Literal["calm", "happy", "stern"]) -> Picture:
    tilt = {"calm": 0, "happy": -3, "stern": 2}[mood]
    return Picture(keeper_body() + turn(tilt, 206, 290, keeper_head(mood)), *SIZE)
