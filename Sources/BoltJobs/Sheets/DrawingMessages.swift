import BoltBase

/// Poppler's messages carry no severity, and many healthy files raise some. These are the ones that mean a loss.
package enum DrawingMessages {
  private static let losses: [(signs: [String], cause: String)] = [
    (
      ["Unknown font tag", "No font in show", "No font in move"],
      "a font is missing from the file, so its text is not drawn"
    ),
    (
      ["Couldn't create a font", "could not create type1", "could not create truetype", "could not create cid"],
      "a font cannot be loaded, so its text is not drawn"
    ),
    (["Missing language pack"], "its text needs character maps that are not installed (Debian's poppler-data)"),
    (["XObject '"], "an image or form is missing from the file"),
    (
      ["Bad image parameters", "Did no succeed opening JPX", "in JBIG2", "in CCITTFax", "DCT stream"],
      "an image cannot be decoded"
    ),
    (["Unknown pattern", "Unknown shading"], "a fill pattern is missing from the file"),
    (
      [
        "Unterminated string", "Unterminated hex string", "End of file inside", "End of file in inline image",
        "Too few (", "no valid states to pop", "Weird page contents",
      ],
      "part of the drawing is garbled"
    ),
  ]

  package static func damage(in messages: [String]) -> [String] {
    messages.compactMap { message in losses.first { $0.signs.contains(where: message.has) }?.cause }.distinct
  }
}
