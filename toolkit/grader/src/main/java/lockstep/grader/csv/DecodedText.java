package lockstep.grader.csv;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** The text of a file, including its byte order mark if present, and its detected charset. */
public record DecodedText(String text, Charset charset) {

  /** Decodes {@code bytes} as UTF-8, UTF-16 or Windows-1252. */
  @SuppressWarnings("deprecation") // Otherwise ICU detects accented Latin as Cyrillic.
  public static DecodedText of(byte[] bytes) {
    CharsetDetector detector = new CharsetDetector().setText(bytes);
    for (String name : CharsetDetector.getAllDetectableCharsets()) {
      detector.setDetectableCharset(name, name.matches("UTF-(8|16.E)|ISO-8859-1"));
    }
    CharsetMatch match = detector.detect();
    Charset charset =
        match == null ? StandardCharsets.ISO_8859_1 : Charset.forName(match.getName());
    return new DecodedText(new String(bytes, charset), charset);
  }
}
