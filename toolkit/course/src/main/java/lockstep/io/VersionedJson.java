package lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Reads and writes JSON documents that have a {@link FormatVersion}.
 *
 * <p>The keys of a record are exactly its components. Each key is required unless its component is
 * annotated with {@link JsonInclude}, so a renamed component cannot silently lose stored data.
 */
public final class VersionedJson {
  private static final String FORMAT_KEY = "format";

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .annotationIntrospector(new RequiredKeyIntrospector())
          // Otherwise a derived getter, such as getPoints(), would be written as a key.
          .enable(MapperFeature.REQUIRE_SETTERS_FOR_GETTERS)
          .disable(MapperFeature.USE_GETTERS_AS_SETTERS)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  private VersionedJson() {}

  /** Creates a document that has only the current format version. */
  public static ObjectNode createDocument() {
    return JsonNodeFactory.instance.objectNode().put(FORMAT_KEY, FormatVersion.CURRENT);
  }

  /**
   * Reads a document without validating any key except {@code format}.
   *
   * @throws LockstepException if {@code file} is not a JSON object with a supported format version
   */
  public static ObjectNode readTree(Path file) throws IOException {
    JsonNode document;
    try {
      document = MAPPER.readTree(Files.readAllBytes(file));
    } catch (JacksonException e) {
      throw createParseError(file, e);
    }
    if (!(document instanceof ObjectNode object) || !document.path(FORMAT_KEY).isInt()) {
      throw new LockstepException(file + " is damaged: it has no integer key 'format'.");
    }
    FormatVersion.requireSupported(document.path(FORMAT_KEY).intValue(), file);
    return object;
  }

  /**
   * Reads a document into a record.
   *
   * @param type a record that has the component {@code int format}
   * @throws LockstepException as {@link #readTree} does, or if a key is missing, is unknown or has
   *     a value of the wrong type
   */
  public static <T> T read(Path file, Class<T> type) throws IOException {
    try {
      return MAPPER.treeToValue(readTree(file), type);
    } catch (JacksonException e) {
      throw createParseError(file, e);
    }
  }

  /** Like {@link #read}, but returns empty if, and only if, {@code file} does not exist. */
  public static <T> Optional<T> readIfExists(Path file, Class<T> type) throws IOException {
    try {
      return Optional.of(read(file, type));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Parses the result of {@link #toText} for a record that is not stored and has no version. */
  public static <T> T fromText(String text, Class<T> type) throws IOException {
    return MAPPER.readValue(text, type);
  }

  /** Writes a record or a JSON tree atomically. */
  public static void write(Path file, Object document) throws IOException {
    AtomicFileWriter.write(file, toBytes(document));
  }

  /** Returns indented JSON. It is pure ASCII, so it is valid in any terminal charset. */
  public static String toText(Object document) throws IOException {
    return MAPPER.writeValueAsString(document) + "\n";
  }

  public static byte[] toBytes(Object document) throws IOException {
    return toText(document).getBytes(UTF_8);
  }

  private static LockstepException createParseError(Path file, JacksonException cause) {
    return new LockstepException(file + " is damaged: " + cause.getOriginalMessage(), cause);
  }

  private static final class RequiredKeyIntrospector extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public Boolean hasRequiredMarker(AnnotatedMember member) {
      return !member.hasAnnotation(JsonInclude.class);
    }
  }
}
