package lockstep.checks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/**
 * Orders checks by step and then by declaration order in the class file, which reflection does not
 * preserve.
 */
final class CheckMethodOrderer implements MethodOrderer {
  @Override
  public void orderMethods(MethodOrdererContext context) {
    List<String> methodNames =
        DeclaredCheck.readAll(readClassFile(context.getTestClass())).stream()
            .map(DeclaredCheck::method)
            .toList();
    context
        .getMethodDescriptors()
        .sort(Comparator.comparingInt(check -> methodNames.indexOf(check.getMethod().getName())));
  }

  private static byte[] readClassFile(Class<?> type) {
    String path = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = Objects.requireNonNull(type.getResourceAsStream(path), path)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
