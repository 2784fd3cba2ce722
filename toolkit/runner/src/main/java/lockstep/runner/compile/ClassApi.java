package lockstep.runner.compile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Describes, as text, the signatures and constants that can affect how other sources compile. */
final class ClassApi {
  private static final int NON_API_FLAGS = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;

  private ClassApi() {}

  static String of(Collection<byte[]> classFiles) {
    List<ClassNode> types = new ArrayList<>();
    Set<String> supertypes = new HashSet<>();
    for (byte[] classFile : classFiles) {
      ClassNode type = new ClassNode();
      new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
      types.add(type);
      supertypes.add(type.superName);
      supertypes.addAll(type.interfaces);
    }
    SortedSet<String> lines = new TreeSet<>();
    for (ClassNode type : types) {
      int access = getDeclaredAccess(type);
      // Other sources can use the members of a private class through its subclass.
      if ((access & NON_API_FLAGS) == 0 || supertypes.contains(type.name)) {
        addSignatures(type, access, lines);
      }
    }
    return String.join("\n", lines);
  }

  private static void addSignatures(ClassNode type, int access, SortedSet<String> lines) {
    String name = type.name;
    lines.add(
        formatLine(
            name,
            access,
            type.signature,
            type.superName,
            type.interfaces,
            type.permittedSubclasses));
    for (FieldNode field : type.fields) {
      if ((field.access & NON_API_FLAGS) == 0) {
        lines.add(
            formatLine(name, field.name, field.access, field.desc, field.signature, field.value));
      }
    }
    for (MethodNode method : type.methods) {
      int flags = method.access & ~Opcodes.ACC_SYNCHRONIZED;
      if ((flags & NON_API_FLAGS) == 0 && !method.name.equals("<clinit>")) {
        lines.add(
            formatLine(name, method.name, flags, method.desc, method.signature, method.exceptions));
      }
    }
  }

  /** Reads a nested class's flags from {@code InnerClasses}. Local classes count as private. */
  private static int getDeclaredAccess(ClassNode type) {
    for (InnerClassNode nested : type.innerClasses) {
      if (nested.name.equals(type.name)) {
        return nested.outerName == null ? Opcodes.ACC_PRIVATE : nested.access;
      }
    }
    return type.access;
  }

  private static String formatLine(@Nullable Object... parts) {
    return Stream.of(parts).map(String::valueOf).collect(Collectors.joining(" "));
  }
}
