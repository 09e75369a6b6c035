"""Small files of our own, with the quirks of the real ones, and the ways in which people save them."""

import codecs
import json
from unicodedata import normalize

TAB = """\
# Made for these tests

Sector\tSS\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\t{Ix}\t(Ex)\t[Cx]\tNobility\tW\tRU
Test\tA\t0101\tAmber Gate\tB562732-B\tNS\tRi (Old Kin) O:0202\tA\t110\tImDd\tG1 V\t{ -1 }\t(A6D-1)\t[3A17]\tBc\t14\t-780
Test\tA\t0202\tCéleste\tC9A24P9-J\t\tFl Ni\t\t003\tNaHu\tM2 V M3 V\t{ }\t( )\t[ ]\t\t \t
Test\tA\t0204\tSurvey 0204\tX7?????-?\t\t\tR\t?2?\t--\t\t\t\t\t\t\t
"""

COLUMN = """\
Hex  Name         UWP       Remarks              {Ix}   (Ex)    [Cx]   N  B  Z PBG W  A    Stellar
---- ------------ --------- -------------------- ------ ------- ------ -- -- - --- -- ---- ---------
0101 Amber Gate   B562732-B Ri (Old Kin) O:0202  { -1 } (A6D-1) [3A17] Bc NS A 110 14 ImDd G1 V
0202 Céleste      C9A24P9-J Fl Ni                { }    ( )     [ ]    -  -  - 003 -  NaHu M2 V M3 V
0204 Survey 0204  X7?????-?                                                  R ?2?
"""

LEGACY = """\
#--------1---------2---------3
$ Subsector A
@ A note
 1-14: Name
....+....1....+....2....+....3
Amber Gate    0101 B562732-B N  Ri {Old Ruins 101}  A 110 Im G1V
Céleste       0202 C9A24P9-J    Fl Ni O:0101          003 Na M2V M3V
"""

PROSE = """\
Merchant 2nd Officer Zoë Núñez    7A2633    Age 30
3 terms                        Cr41,000

Skills: Cutlass-2, Vacc Suit-1, Jack-o-T-2

Benefits: 8,000/yr Retirement Pay, Low Passage, Low Passage

=====

† Army Major Ito    838635    Age 22
1 term
"""

SHEET = """\
Name,UPP,Age,Credits,Skills,Gear,Current,Dead
Zoë Núñez,7A2633,30,"41,000","Cutlass-2, Jack-o-T-2","Cutlass, Medkit",582,no
Ito,838635,22,0,,,,yes
"""


def actor(name="Sentry", type="traveller", items=(), damage=(0, 0, 0), pools=(0, 0), **system):
    stats = zip(
        ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding", "stamina", "lifeblood"),
        (8, 11, 9, 7, 6, 5, 10, 20),
        (*damage, 0, 0, 0, *pools),
        strict=True,
    )
    characteristics = {stat: {"value": value, "damage": lost} for stat, value, lost in stats}
    return {
        "name": name,
        "type": type,
        "system": {"characteristics": characteristics, "hits": {"value": 1}, "age": {"value": ""}, **system},
        "items": [{"name": item, "type": kind, "system": values} for item, kind, values in items],
    }


ACTOR = json.dumps(actor("Zoë", items=[("Gun Combat", "skills", {"value": 1})]), indent=2, ensure_ascii=False)

SAVED = {
    "utf-8 with a mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252 with crlf": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "cr alone": lambda text: text.replace("\n", "\r").encode(),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no last line ending": lambda text: text.rstrip("\n").encode(),
    "accents apart": lambda text: normalize("NFD", text).encode(),
    "fenced in a chat": lambda text: f"```text\n{text}\n```".encode(),
    "coloured by a terminal": lambda text: f"\x1b[32m{text}\x1b[0m".encode(),
    "no-break spaces": lambda text: text.replace("Age ", "Age\u00a0").replace(" B5", "\u00a0B5").encode(),
}
