package lockstep.quiz.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** An immutable XML element that has either text or child elements. */
record XmlElement(String name, List<String> attributes, String text, List<XmlElement> children) {
  private static final Pattern ILLEGAL_CHARACTER =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  /** Creates an empty element. {@code attributes} has names and values alternately. */
  static XmlElement of(String name, String... attributes) {
    return new XmlElement(name, List.of(attributes), "", List.of());
  }

  XmlElement withText(String newText) {
    return new XmlElement(name, attributes, newText, children);
  }

  XmlElement add(XmlElement... newChildren) {
    return new XmlElement(
        name, attributes, text, Stream.concat(children.stream(), Stream.of(newChildren)).toList());
  }

  /** Returns a UTF-8 document with this element as its root. */
  byte[] toDocument() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter writer =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      writer.writeStartDocument("UTF-8", "1.0");
      writeTo(writer);
      writer.close();
    } catch (XMLStreamException e) {
      throw new IOException("Cannot write the XML element " + name + ".", e);
    }
    return bytes.toByteArray();
  }

  private void writeTo(XMLStreamWriter writer) throws XMLStreamException {
    writer.writeCharacters("\n");
    writer.writeStartElement(name);
    for (int i = 0; i < attributes.size(); i += 2) {
      writer.writeAttribute(attributes.get(i), replaceIllegalCharacters(attributes.get(i + 1)));
    }
    writer.writeCharacters(replaceIllegalCharacters(text));
    for (XmlElement child : children) {
      child.writeTo(writer);
    }
    writer.writeEndElement();
  }

  private static String replaceIllegalCharacters(String value) {
    return ILLEGAL_CHARACTER.matcher(value).replaceAll("?");
  }
}
