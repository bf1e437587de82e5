# What Vietnamese adds to the word lists. It is read only when a message is in Vietnamese.
language: vi
lists:
  housekeeping:
    match:
      - ^|hãy tạo|đặt|viết * tiêu-đề * trò-chuyện|hội-thoại
  compaction:
    match:
      - ^|hãy tóm-tắt * trò-chuyện|hội-thoại
  negation:
    match:
      - không|ko|chẳng|=đừng|=chưa|khỏi|thay-vì
      - không|ko cần|phải|muốn
    except:
      - không|ko biết|hiểu|rõ|chắc|thấy|chỉ
  contrast:
    match:
      - nhưng|=mà|=và|=vì|nên|khi|nếu|vẫn|=rồi|tuy
  filler:
    match:
      - là|của|cho|với|trong|trên|ở|từ|để|các|những|một|cái|này|đó|kia|=thì|có|được|đã|đang|sẽ|bị|tôi|mình|bạn|em|anh
      - nó|hoặc|như|về|vào|ra|lại
      - đi|nhé|nha|ạ|à|nhỉ|vậy|thế|giờ|cũng|nữa|rất|hãy|giúp|làm|cần|muốn|thêm|sửa|cảm-ơn|vui-lòng|ừ|vâng
  diagnosis:
    match:
      - điều-tra|chẩn-đoán|gỡ-lỗi|nguyên-nhân|tìm-hiểu|do-đâu
      - tại-sao|vì-sao|sao * không|lỗi|bị|lại|chậm
      - chuyện gì
      - tìm * lỗi|lý-do
  elusive:
    match:
      - thỉnh-thoảng|đôi-khi|ngẫu-nhiên|lúc-được|có-lúc|chập-chờn|tải-cao|tự-nhiên|đột-nhiên
  symptom:
    match:
      - treo|bị-đơ|kẹt|rò-rỉ|không-nhất-quán|biến-mất|mất-dữ-liệu|vô-hạn|hai-lần|bị-trùng
  fault:
    match:
      - lỗi|thất-bại|hỏng|sai|sập|vấn-đề|trục-trặc
      - không|ko|chưa chạy|hoạt-động|hiện|hiển-thị|tải|load|mở|lưu|khớp|thấy|tìm-thấy|phản-hồi|nhận|lên|tồn-tại
      - không|ko * được $
      - trắng-xóa|trang-trắng|màn-hình-trắng|không-có-gì-xảy-ra
    except:
      - xin|xử-lý|thông-báo lỗi
      - lỗi chính tả
  design:
    match:
      - thiết-kế|cấu-trúc-lại|từ-đầu|tách-rời
      - tách * service|dịch-vụ
  refactor:
    match:
      - tái-cấu-trúc|viết-lại|kiến-trúc|hợp-nhất|thống-nhất|trừu-tượng|tổ-chức-lại
  migration:
    match:
      - di-trú|chuyển-đổi-từ
      - chuyển * từ * sang
  build:
    match:
      - triển-khai|hiện-thực|phát-triển|tích-hợp|xây-dựng|tính-năng|chức-năng|hỗ-trợ|hệ-thống
  openWork:
    match:
      - kế-hoạch|chiến-lược|cách-tiếp-cận|phương-án|giải-pháp|đề-xuất|phân-tích|đánh-giá|khám-phá|nghiên-cứu|rà-soát
      - xem-xét|cải-thiện|cải-tiến|gợi-ý|ý-tưởng|suy-nghĩ|bạn-nghĩ|thảo-luận|kỹ-lưỡng|cẩn-thận|chuyên-sâu
      - đơn-giản-hóa|nhược-điểm|tốt-nhất
  scope:
    match:
      - toàn-bộ|toàn-diện|cả-dự-án
      - tất-cả * module|service|trang|component
  guarantee:
    match:
      - đảm-bảo|tương-thích
      - không làm-hỏng|ảnh-hưởng|gián-đoạn
  performance:
    match:
      - tối-ưu|hiệu-năng|hiệu-suất|độ-trễ|=chậm|nhanh-hơn|tăng-tốc|nghẽn
      - triệu|chịu-tải
  audit:
    match:
      - lỗ-hổng|kiểm-toán
  concurrency:
    match:
      - đồng-thời|đa-luồng|cùng-lúc|song-song|tranh-chấp
  distributed:
    match:
      - phân-tán|nhất-quán|thời-gian-thực|đồng-bộ
  security:
    match:
      - bảo-mật|xác-thực|phân-quyền|mã-hóa|tấn-công
  highStakes:
    match:
      - thấy|xem|nhận * của * khác
      - khóa chính
      - trừ tiền * hai-lần
      - sang|thành uuid|bigint
  smallEdit:
    match:
      - đổi-tên|chính-tả|chú-thích|thụt-lề|căn-giữa|căn-lề|=ẩn
      - đổi|sửa|chỉnh|cập-nhật|thay * màu|chữ|tiêu-đề|tên|kích-thước|phiên-bản|font|cổng|giá-trị|icon|readme
      - thêm * nút|trường|dòng|link|log|cột|ghi-chú|icon
      - ^|và xóa|xoá|bỏ
      - to|nhỏ|lớn|rộng hơn
      - một chút
  chore:
    match:
      - tạo|mở * nhánh|branch|thư-mục|pr|tag
      - commit|push * đi|lên|giúp
      - ^|và|rồi|hãy chạy|liệt-kê|cài|khởi-động|mở|đọc|hiển-thị
      - ở đâu
      - tăng|nâng version|phiên-bản
  question:
    match:
      - là gì
      - giải-thích|khác-nhau|khác-gì|bao-nhiêu|nghĩa-là|thế-nào|làm-sao|để-làm-gì
      - ^^ xin-chào|chào $|bạn
  textWork:
    match:
      - dịch-sang|tóm-tắt|tóm-lược|chuyển-thành
      - ^|hãy dịch
  snippet:
    match:
      - viết|tạo|thêm * hàm|script|test|truy-vấn|ví-dụ
  smallThing:
    match:
      - nút|tiêu-đề|liên-kết|phông|=lề|viền|biểu-tượng|hình-ảnh|=nền|cột|thư-mục|đoạn-văn|dòng|=màu|=tên|tài-liệu
  plainVerb:
    match:
      - ^|và|hãy|chỉ dùng|đặt|đổi|cập-nhật|thay|xóa|xoá|bỏ|giữ|lưu|chỉnh|kiểm-tra|dọn
  rejection:
    match:
      - không|ko|chưa đúng|chạy|hoạt-động|ăn-thua|ổn|tác-dụng|thay-đổi-gì|giải-quyết
      - ^|vẫn|cũng không|ko|chưa được
      - không|ko phải vậy|thế|cái|ý|như
      - sai rồi|hết|bét
      - tệ hơn
      - tôi|mình đã-bảo|đã-nói|bảo|nói-là
      - ý tôi|mình là
      - bạn quên|làm-hỏng|làm-sai|hiểu-sai|hiểu-nhầm|chưa|bỏ-sót
      - sao bạn
      - hoàn-tác|hỏng-rồi
      - giờ * lỗi|không
      - chẳng thay-đổi|được|ăn-thua
      - đâu có|phải
    except:
      - nếu không
  persisting:
    match:
      - vẫn không|ko|chưa|lỗi|bị|còn|thế|vậy|sai|như|báo|thấy|y|fail
      - như|y cũ
      - lại lỗi|bị|sai|hỏng
      - cùng * lỗi
  objection:
    match:
      - lẽ-ra|đáng-lẽ|phải-là|hình-như|có-vẻ|thay-vì|=lạ|quá|thiếu|nhưng|không-thấy|không-hiểu|chắc-không|thực-ra
      - khoan|sao-lại|=chứ
  denial:
    match:
      - ^^ không|ko|chưa|không-phải $
  retry:
    match:
      - thử|kiểm-tra|xem|làm|sửa lại $|đi|lần|xem|giúp
      - thử cách khác
      - sửa|fix đi
  confirmation:
    match:
      - ^ tốt|tuyệt|ngon|hay|hoàn-hảo|chuẩn|đẹp|ổn
      - cảm-ơn|cám-ơn|tốt-lắm|tuyệt-vời|tốt-hơn-nhiều
  resolved:
    match:
      - được|chạy|ổn|ok|ngon|hoạt-động rồi
      - hết lỗi
      - đã chạy-được|hoạt-động
      - không còn lỗi
  settled:
    match:
      - lỗi của|do|tại tôi|mình
      - tôi|mình nhầm|quên|tự-sửa|đã-sửa|sửa-rồi
      - xin lỗi
  newTopic:
    match:
      - việc|chuyện|câu-hỏi|vấn-đề|chủ-đề khác
      - nhân-tiện|tiện-thể|bỏ-qua|để-sau|thôi-kệ|quên-đi|chuyển-sang
  request:
    match:
      - hãy|giúp|vui-lòng|tôi-muốn|mình-muốn|tôi-cần|có-thể|làm-ơn|nhé|giùm
      - ^|và|giờ|rồi thêm|tạo|đổi|sửa|cập-nhật|xóa|xoá|bỏ|viết|dùng|chuyển|chạy|kiểm-tra|giải-thích|cho
  goAhead:
    match:
      - ^ ừ|ừm|vâng|dạ|có|được|đúng|oke|okie|đồng-ý|chuẩn|duyệt $|rồi|đi|làm|bạn|nhé|vậy|ạ
      - tiếp-tục|làm-tiếp|tiếp-đi|làm-đi|làm-luôn|tiến-hành|cứ-làm|triển-đi|triển-khai-đi|bắt-đầu-đi|cứ-thế
      - ^ tiếp|cả-hai|xong $
      - phương-án|cách|bước <n>|a|b
      - bước|phần tiếp theo
  followsOn:
    match:
      - thì sao
      - ^^ còn|thế-còn|vậy-còn
  admission:
    match:
      - không thể
      - chưa tìm
      - xin-lỗi|rất-tiếc
  success:
    match:
      - thành-công|đều-pass|đã-pass|đã-xác-minh
  done:
    match:
      - ^ xong
      - đã thêm|sửa|cập-nhật|tạo|xóa|đổi|triển-khai|hoàn-thành
