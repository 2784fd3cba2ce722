package lockstep.checks.allowlist;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;

/**
 * Finds the classes that a class file references, including those whose constants the compiler
 * inlined.
 */
public final class ClassReferences {
  private static final int CONSTANT_UTF8_TAG = 1;
  private static final int CONSTANT_CLASS_TAG = 7;
  private static final Pattern DESCRIPTOR_CLASS_NAME = Pattern.compile("L([^;<>()\\[\\s]++)[;<]");

  private ClassReferences() {}

  /**
   * Returns internal names (with slashes). A string literal in descriptor syntax also counts as a
   * reference.
   */
  public static Set<String> findReferencedClasses(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    char[] buffer = new char[reader.getMaxStringLength()];
    Set<String> names = new TreeSet<>();
    for (int entry = 1; entry < reader.getItemCount(); entry++) {
      int offset = reader.getItem(entry);
      int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
      if (tag == CONSTANT_CLASS_TAG) {
        names.add(reader.readUTF8(offset, buffer));
      } else if (tag == CONSTANT_UTF8_TAG) {
        String text = new String(classFile, offset + 2, reader.readUnsignedShort(offset), UTF_8);
        for (Matcher type = DESCRIPTOR_CLASS_NAME.matcher(text); type.find(); ) {
          names.add(type.group(1));
        }
      }
    }
    return names;
  }
}
