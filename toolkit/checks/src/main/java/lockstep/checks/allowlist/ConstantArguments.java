package lockstep.checks.allowlist;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Finds the constants that reach the calls of one method, through variables and branches. */
final class ConstantArguments {
  private static final int MAX_INSTRUCTIONS = 4000;
  private static final int MAX_FRAME_SIZE = 200;
  private static final AbstractInsnNode UNKNOWN_SOURCE = new InsnNode(Opcodes.NOP);

  private final MethodNode method;
  private final @Nullable Frame<SourceValue>[] frames;

  ConstantArguments(String owner, MethodNode method) {
    this.method = method;
    try {
      frames = new Analyzer<>(new OriginInterpreter()).analyze(owner, method);
    } catch (AnalyzerException e) {
      throw new IllegalStateException("Cannot analyze " + owner + "." + method.name, e);
    }
  }

  /** The analysis needs memory for one frame per instruction, and it runs in the grader's JVM. */
  static boolean canAnalyze(MethodNode method) {
    return method.instructions.size() <= MAX_INSTRUCTIONS
        && method.maxLocals + method.maxStack <= MAX_FRAME_SIZE;
  }

  /**
   * Returns every value that an argument can have, or empty if one of them is not a constant.
   *
   * @param index the index of the parameter, or -1 for the receiver
   */
  Optional<List<Object>> findValues(MethodInsnNode call, int index) {
    Frame<SourceValue> frame = frames[method.instructions.indexOf(call)];
    if (frame == null) {
      return Optional.of(List.of());
    }
    List<Object> values = new ArrayList<>();
    int stackIndex = frame.getStackSize() - Type.getArgumentCount(call.desc) + index;
    for (AbstractInsnNode source : frame.getStack(stackIndex).insns) {
      if (source instanceof LdcInsnNode load) {
        values.add(load.cst);
      } else if (source instanceof FieldInsnNode field
          && field.owner.startsWith("java/lang/")
          && field.name.equals("TYPE")) {
        // The compiler translates long.class to Long.TYPE.
        values.add(Type.getObjectType(field.owner));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }

  /** Tracks the instruction that created each value, instead of the one that last copied it. */
  private static final class OriginInterpreter extends SourceInterpreter {
    OriginInterpreter() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    // By default these have no source, so they would disappear in a merge with a constant.
    @Override
    public SourceValue newParameterValue(boolean instanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), UNKNOWN_SOURCE);
    }

    @Override
    public SourceValue newExceptionValue(
        TryCatchBlockNode block, Frame<SourceValue> handlerFrame, Type exceptionType) {
      return new SourceValue(1, UNKNOWN_SOURCE);
    }
  }
}
