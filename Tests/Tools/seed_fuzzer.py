"""Writes a first input for each parser that Tests/Fuzz reaches: seed_fuzzer.py FOLDER."""
import json
import sys
from pathlib import Path

FORMATS = Path("Tests/EndToEndTests/Formats/1")
MANIFEST = json.loads((FORMATS / "../Manifest1/release-1.2.json").read_text())
# The number 1, in hexadecimal WKB.
ONE = "000000000000F03F"
SEEDS = [
    (0, "12 1/2 N Main St Apt 4, Town 12345"), (0, "Main & 2nd"), (0, "45.3 N, 123.4 W"), (0, "Hauptstraße 12b"),
    (0, "F26-01 14:32 FIRE 12 N MAIN ST #3 X: 2ND AVE/US-9; CALLER AT 2XX MAIN"), (0, "Main 1/2 mi N/O twenty-first"),
    (0, "N 40° 00.162' W 089° 59' 42\""),
    (1, "file:///C:/a%20b/..\\B2.pdf#page=2"),
    (2, 'Title\r\nlon;lat;number;street\r\n"-1,5";2,5;12;A St\r\n'), (2, "wkt,address\nPOINT (1 2),12 A St"),
    (2, '{"features":[{"properties":{"number":1,"street":"\\u00e9"},"geometry":{"coordinates":[[1,2]]}}]}'),
    (2, 'wkt,name,oneway,l_from,l_to\n"LINESTRING (1 2,1.1 2)",A St,FT,1,9\n"MULTILINESTRING ((1 2,1 2.1))",B,,,'),
    *((3, line) for line in next(FORMATS.glob("Marks/*")).read_text().splitlines()),
    (4, "\0,\0\0\0,\1,\0\0\0,\7\x70\0\0\1P"), (5, (FORMATS / "bolt.ini").read_text()),
    (6, "q 1 j 2 0 0 2 0 0 cm 0 0 m " + "1 1 2 2 0 1 c " * 5 + "h S Q [0 0] 0 d /F#20 9 Tf (a\\)) Tj BI ID x EI"),
    (6, "BI /W 2 /H 1 /BPC 8 /CS [/I /RGB 1 <ff00000000ff>] /F [/A85 /RL] ID !<<-#~> EI /P << /A [1] >> BDC"),
    (6, "BI /W 8 /H 1 /IM true /F /CCF /DP << /K -1 /Columns 8 >> ID 6 EI BI /W 1 /H 1 /F /AHx ID 00> EI"),
    (7, "2026-03-14T09:30:00+01:00"), (7, "flow>=1,000"), (7, "AA,A-E,01-09"), (7, "A1 (conflicted copy).pdf"),
    (7, "+49 (0)30 19-240"), (7, "In service, cap missing"), (7, "1 600 L/min"),
    *((8, text + pad) for pad in ("", " ") for text in (
        "<alert><identifier>a</identifier><status>Actual</status><msgType>Update</msgType><references>s,b,t"
        "</references><info><expires>2026-03-14T09:30:00-06:00</expires><area><polygon>0,0 0,3 3,3 0,0</polygon>"
        "<circle>1,1 5</circle></area></info></alert>",
        '{"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[0,0],[0,3],[3,3]]]},"properties":'
        '{"id":"a","status":"Actual","messageType":"Alert","ends":"2026-03-14T09:30:00Z","geocode":{"U":["Z"]}}}')),
    (9, '{"type":"FeatureCollection","features":[{"geometry":{"coordinates":[1,2]},"properties":{"value":"1.5",'
        '"monitoring_location_id":"U","parameter_code":"00065","time":"2026-03-14T09:30:00Z"}}]}'),
    (9, '{"primaryUnits":"ft","data":[{"validTime":"2026-03-14T09:30:00Z","primary":1}],"unit":"E2","lon":1,"lat":2,'
        '"time":"2026-03-14"}'),
    (10, '{"format":1,"sheets":[{"sheet":"A","drawing":"d","has_twin":false,"placed_by":"drawing",'
         '"transform":[1,0,0,1,0,0],"anchors":[{"x":1,"y":2,"lon":3,"lat":4}],"meters_per_point":1}]}'),
    (2, "ID,lon,lat,Status,Remarks,Flow (gpm),Tested,OOS\nH1,1.5,2,In service,cap missing,900,3/4/2025,N\n"),
    (2, 'kind,name,WKT\nbuilding,A,"POLYGON ((1 2,1.1 2,1 2.1,1 2))"\n'),
    (2, "Address,Suite,Hazards,Knox Box\n12 A St,4,Paint,Rear door\n"),
    (3, "\n".join(file.read_text().splitlines()[1] for file in sorted(FORMATS.glob("../Records1/Marks/*")))),
    (5, "[binder]\ntitle = A\n[feed w]\nformat = cap\nsource = http://a/b?key=1\n~[binder]\ntitle = B\n"),
    (5, "[field p]\nlabel = P\ntype = number\n[form f]\nkinds = hydrant\nfields = p\nchecks = A, B\nevery = 2 years\n"
        "[report r]\nkind = hydrant\ncolumns = place, p\n"),
    (7, "5 years"), (7, "Floor B2"), (7, "3/4/2025\n13/4/25\n45123"),
    (11, '{"id":"call-0001","text":"FIRE 12 Main","lon":1,"lat":2,"status":"open","unit":"E2","time":"2026-03-14"}'),
    (11, '{"id":"12345678","mark":"12345678","place":{"sheet":"A","x":1,"y":2},"fields":{"a":"\\u00e9"},"seen":[],'
         '"record":{"form":"flow-test",'
         '"answers":{"static":"80 psi","residual":"4,1bar","pitot":"36","outlet":"65mm"}}}'),
    (11, "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"),
    (12, "0101000020E6100000" + 2 * ONE + '\t"emergency"=>"fire_hydrant","name"=>"A \\\\"B"\nCOMMIT;\n'),
    (12, "0106000000010000000103000000010000000300000000" + 6 * ONE + '\t"building"=>"yes","natural"=>"water"\n'),
    (13, '{"format":1,"drawing":"d","texts":[["house","12","A St",[1,2,30,40,0,80,5,5]],'
         '["street","A ST","A St",[1,2,3,4,5,6]]],"roads":[["A St",false,[0,0,9,9]]]}'),
    (14, "  Address: 12 A St\n $Hazards\n (Propane\n@$Contacts\n@(Dana 555-0100\n ,Key box: 4711"),
    (15, b"\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"
         b"\xff\xda\0\2ab\xff\0\xff\xd9"),
    (15, b"\x89PNG\r\n\x1a\n\0\0\0\1eXIfaxxxx\0\0\0\0IENDxxxx"), (15, b"RIFF\0\0\0\0WEBPVP8X\1\0\0\0ab"),
    (16, json.dumps(MANIFEST | {"files": {"A1.pdf": MANIFEST["files"]["A1.pdf"]}})),
    (17, "00<" + "0A9D1E2F3a4b5c6d7e8f"),
]

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for position, (parser, text) in enumerate(SEEDS):
    (folder / f"seed-{position}").write_bytes(bytes([parser]) + (text if isinstance(text, bytes) else text.encode()))
