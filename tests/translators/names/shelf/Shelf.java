// The source of shelf-1.0.jar: javac --release 11 -d out Shelf.java && jar cfM shelf-1.0.jar -C out com
package com.acme;

import java.util.List;
import java.util.Map;

public class Shelf<T extends Comparable<T> & Cloneable> extends java.util.ArrayList<T> {
    public static final long MAX_WEIGHT = 1L << 40;
    private double secret = 0.5;

    public static <U> Label label(U first, String... more) { return new Label(); }

    public T top() { return get(0); }

    public Map<String, List<? extends Label>> index(int[] sizes) { return null; }

    void hidden() { Runnable work = () -> { secret++; }; work.run(); }

    public static class Label {
        public String text() { return ""; }
    }
}
