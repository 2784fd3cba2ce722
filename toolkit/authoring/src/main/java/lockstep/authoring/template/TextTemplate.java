package lockstep.authoring.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Substitutes values for placeholders of the form {@code {{name}}}. */
public final class TextTemplate {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  private TextTemplate() {}

  /** Renders the resource {@code resourceName} from the package of {@code resourceOwner}. */
  public static String render(
      Class<?> resourceOwner, String resourceName, Map<String, String> values) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(resourceOwner.getResourceAsStream(resourceName), resourceName)) {
      return render(new String(in.readAllBytes(), UTF_8), values);
    }
  }

  public static String render(String text, Map<String, String> values) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            placeholder ->
                Matcher.quoteReplacement(
                    Objects.requireNonNull(values.get(placeholder.group(1)), placeholder.group())));
  }
}
