// A doubly linked list of objects that carry their own links, so that joining one never allocates.
#pragma once

namespace throng::detail {

/// A base of what an `IntrusiveList<T, Tag>` holds. An object can be in one list for each tag.
template <class Tag>
struct ListLink {
    [[nodiscard]] bool is_linked() const { return after != nullptr; }

    /// False if it was in no list.
    bool unlink() {
        if (!is_linked()) return false;
        before->after = after;
        after->before = before;
        before = after = nullptr;
        return true;
    }

    ListLink* before = nullptr;
    ListLink* after = nullptr;
};

template <class T, class Tag>
class IntrusiveList {
public:
    IntrusiveList() = default;
    IntrusiveList(const IntrusiveList&) = delete;
    IntrusiveList& operator=(const IntrusiveList&) = delete;
    ~IntrusiveList() = default;

    [[nodiscard]] bool empty() const { return ends_.after == &ends_; }

    void push_back(T& item) { insert(item, ends_); }
    void push_front(T& item) { insert(item, *ends_.after); }

    /// Null if it is empty.
    T* pop_front() {
        if (empty()) return nullptr;
        ListLink<Tag>* first = ends_.after;
        first->unlink();
        return static_cast<T*>(first);
    }

private:
    static void insert(ListLink<Tag>& link, ListLink<Tag>& successor) {
        link.before = successor.before;
        link.after = &successor;
        successor.before->after = &link;
        successor.before = &link;
    }

    ListLink<Tag> ends_{&ends_, &ends_};
};

}  // namespace throng::detail
