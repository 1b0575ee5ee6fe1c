"""Exports cells of a made book's tables as a QGIS atlas would: qgis_atlas.py TOWN.gpkg CELLS.json OUT."""
import json
import os
import sys

from qgis.core import (QgsApplication, QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsLayoutExporter,
                       QgsLayoutItemLabel, QgsLayoutItemMap, QgsLayoutItemScaleBar, QgsLayoutSize,
                       QgsNullSymbolRenderer, QgsPalLayerSettings, QgsPrintLayout, QgsProject, QgsRectangle,
                       QgsRenderContext, QgsTextFormat, QgsVectorLayer, QgsVectorLayerSimpleLabeling)

package, cell_file, out = sys.argv[1:]
os.environ["QT_QPA_PLATFORM"] = "offscreen"
application = QgsApplication([], False)
application.initQgis()
project = QgsProject.instance()


def layer(name: str, field: str = "", size: float = 6, placement: int = QgsPalLayerSettings.AroundPoint):
    made = QgsVectorLayer(f"{package}|layername={name}", name, "ogr")
    if field:
        settings, style = QgsPalLayerSettings(), QgsTextFormat()
        style.setSize(size)
        settings.setFormat(style)
        settings.fieldName, settings.placement, settings.mergeLines = field, placement, True
        made.setLabeling(QgsVectorLayerSimpleLabeling(settings))
        made.setLabelsEnabled(True)
    return project.addMapLayer(made)


addresses = layer("addresses", "NUMBER")
addresses.setRenderer(QgsNullSymbolRenderer())
roads = layer("centerlines", "name", 7.5, QgsPalLayerSettings.Curved)
roads.renderer().symbol().setWidth(2.5)
layers = [addresses, layer("hydrants", "id"), roads, layer("buildings")]
mercator = QgsCoordinateReferenceSystem("EPSG:3857")
project.setCrs(mercator)
layout = QgsPrintLayout(project)
layout.initializeDefaults()
layout.pageCollection().page(0).setPageSize(QgsLayoutSize(431.8, 279.4))
frame, title, scale_bar = QgsLayoutItemMap(layout), QgsLayoutItemLabel(layout), QgsLayoutItemScaleBar(layout)
frame.attemptResize(QgsLayoutSize(398, 230))
frame.setLayers([one for one in layers if one])
scale_bar.setLinkedMap(frame)
for item in (frame, title, scale_bar):
    layout.addLayoutItem(item)
layout.setReferenceMap(frame)
options = QgsLayoutExporter.PdfExportSettings()
options.textRenderFormat = QgsRenderContext.TextFormatAlwaysText
to_mercator = QgsCoordinateTransform(QgsCoordinateReferenceSystem("EPSG:4326"), mercator, project)
with open(cell_file) as file:
    for cell in json.load(file):
        lons, lats = zip(*cell["corners"])
        frame.zoomToExtent(to_mercator.transformBoundingBox(QgsRectangle(min(lons), min(lats), max(lons), max(lats))))
        title.setText(cell["name"])
        QgsLayoutExporter(layout).exportToPdf(f"{out}/{cell['name']}.pdf", options)
os._exit(0)
