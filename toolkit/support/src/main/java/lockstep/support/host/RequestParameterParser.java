package lockstep.support.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import lockstep.support.Refusal;
import org.eclipse.jetty.http.MimeTypes;
import org.jspecify.annotations.Nullable;

/**
 * Parses the query string and the form body. Jetty's parser does not report which field is invalid.
 */
final class RequestParameterParser {
  static final int MAX_BODY_BYTES = 1024 * 1024;
  private static final Pattern SEPARATOR = Pattern.compile("&");

  private RequestParameterParser() {}

  static boolean isFormContentType(@Nullable String contentType) {
    return contentType != null && MimeTypes.getBaseType(contentType) == MimeTypes.Type.FORM_ENCODED;
  }

  static Map<String, String[]> parseParameters(HttpServletRequest request) throws IOException {
    String query = Objects.requireNonNullElse(request.getQueryString(), "");
    List<EncodedField> fields = new ArrayList<>(splitFields(query.getBytes(UTF_8)));
    if (isFormContentType(request.getContentType())) {
      fields.addAll(readBodyFields(request));
    }
    Map<String, List<String>> grouped = new LinkedHashMap<>();
    for (EncodedField field : fields) {
      grouped
          .computeIfAbsent(field.decodeText(field.name()), name -> new ArrayList<>())
          .add(field.decodeText(field.value()));
    }
    Map<String, String[]> parameters = new LinkedHashMap<>();
    grouped.forEach((name, values) -> parameters.put(name, values.toArray(String[]::new)));
    return Collections.unmodifiableMap(parameters);
  }

  private static List<EncodedField> readBodyFields(HttpServletRequest request) throws IOException {
    byte[] body = request.getInputStream().readNBytes(MAX_BODY_BYTES + 1);
    List<EncodedField> fields = splitFields(body);
    if (body.length > MAX_BODY_BYTES) {
      String longestFieldHint =
          fields.stream()
              .max(Comparator.comparingInt(field -> field.value().length()))
              .map(field -> " Its longest field is \"" + field.getTruncatedName() + "\".")
              .orElse("");
      throw new Refusal(413, "The form is larger than 1 MiB." + longestFieldHint);
    }
    return fields;
  }

  private static List<EncodedField> splitFields(byte[] encoded) {
    return SEPARATOR
        .splitAsStream(new String(encoded, ISO_8859_1))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .map(pair -> new EncodedField(pair[0], pair.length == 2 ? pair[1] : ""))
        .toList();
  }

  /** An undecoded field, with one char for each byte. */
  private record EncodedField(String name, String value) {
    String decodeText(String encoded) {
      try {
        // CharsetDecoder rejects malformed UTF-8, whereas new String would insert a replacement
        // character.
        return UTF_8
            .newDecoder()
            .decode(ISO_8859_1.encode(URLDecoder.decode(encoded, ISO_8859_1)))
            .toString();
      } catch (IllegalArgumentException | CharacterCodingException e) {
        throw Refusal.badField(getTruncatedName(), "is not valid URL-encoded UTF-8");
      }
    }

    String getTruncatedName() {
      return name.substring(0, Math.min(name.length(), 60));
    }
  }
}
